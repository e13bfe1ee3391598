// The "Our rules" page.

import { byId, copyFrom } from "./common.js";
import { keepAsTableRules } from "./table-rules.js";

const ruleset = JSON.parse(byId("agreed").dataset.ruleset);
// To read the rules of somebody else's ruling is not to take them up.
if (ruleset && location.hash !== "#reading") keepAsTableRules({ ruleset });

byId("print").addEventListener("click", () => print());
byId("copy").addEventListener("click", () => copyFrom(byId("address"), byId("copied")));
