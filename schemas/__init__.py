"""JSON Schemas, installed as `referee.schemas`."""
