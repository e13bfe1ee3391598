"""The page on which a table agrees on its rules."""

from flask import render_template, request

from referee.api.access import needs
from referee.game.presets import PRESETS
from referee.language import _
from referee.web.addresses import asked_rules, parameter
from referee.web.pages import blueprint
from referee.wording.options import preset_text
from referee.wording.our_rules import our_rules as in_words
from referee.wording.words import capitalised

# In two columns of A4, at the usual size of print. Longer rules are printed smaller.
_LETTERS_IN_A_LINE, _LINES_ON_A_PAGE = 40, 90


@blueprint.get("/our-rules")
@needs(None)
def our_rules() -> str:
    written, rules = asked_rules()
    unchanged = isinstance(written, str) or (rules.name in PRESETS and rules.options == PRESETS[rules.name].options)
    name = preset_text(rules.name)
    basis = name if unchanged else _("{rules}, with changes of our own", rules=name)
    sections = in_words(rules)
    texts = [text for lines in sections.values() for line in lines for text in (line.text, *line.items)]
    return render_template(
        "our_rules.html",
        basis=capitalised(basis),
        sections=sections,
        is_long=sum(len(text) // _LETTERS_IN_A_LINE + 1 for text in texts) > _LINES_ON_A_PAGE,
        ruleset=parameter(written),
        linked=written if "ruleset" in request.args else None,
    )
