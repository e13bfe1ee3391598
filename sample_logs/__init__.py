"""Sample logs, installed as `referee.sample_logs` for the web page."""
