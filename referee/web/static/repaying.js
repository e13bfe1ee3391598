// Recording a repayment, and taking one back.

import { agreed, attempt, byId, call, confirmed } from "./common.js";

async function repay(button) {
  const owed = JSON.parse(button.dataset.owed);
  byId("repay-title").textContent = `${owed.from} → ${owed.to}`;
  byId("repay-amount").value = [owed.amount, owed.unit].join(" ").trim();
  const whole = byId("repay-amount").value;
  if (!(await confirmed(byId("repay")))) return false;
  const { amount, unit, errors } = byId("repay-amount").value === whole ? owed : await call("/stake", byId("repay-amount").value);
  if (errors) throw { errors };
  return call("/v1/repayments", { from: owed.from_id ?? owed.from, to: owed.to_id ?? owed.to, amount, unit: owed.unit && (unit ?? owed.unit) });
}

const takeBack = async (button) =>
  (await agreed(button.closest("li").firstElementChild.innerText, button.textContent)) && call(`/v1/repayments/${button.dataset.repayment}/void`);

for (const [selector, action] of Object.entries({ "[data-owed]": repay, "[data-repayment]": takeBack })) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", async () => {
      let isDone = false;
      // A second tap while the first is on its way would record it twice.
      if (button.ariaDisabled) return;
      button.ariaDisabled = "true";
      await attempt(byId("problem"), async () => (isDone = await action(button)));
      if (isDone) location.reload();
      else button.ariaDisabled = null;
    });
  }
}
