"""The pages used at the table. Their scripts ask the API for every ruling."""

from flask import render_template

from referee.api.access import needs
from referee.web.pages import blueprint


@blueprint.get("/record")
@needs(None)
def record() -> str:
    return render_template("record.html")


@blueprint.get("/sheet")
@needs(None)
def sheet() -> str:
    return render_template("sheet.html")


@blueprint.get("/beats")
@needs(None)
def beats() -> str:
    return render_template("beats.html")
