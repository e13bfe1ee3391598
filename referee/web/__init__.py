from referee.api.app import create_api as create_app
