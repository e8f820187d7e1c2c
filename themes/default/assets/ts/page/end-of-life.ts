import { all } from "../lib/dom";
import { text } from "../lib/site";

/** A build has no clock, so the reader's browser decides whether an end of life has come since. */
export function markEndedSupport(): void {
  const today = new Date().toISOString();
  const hasPassed = (date = ""): boolean => today.slice(0, date.length) > date;
  for (const banner of all(".banner[data-after]")) banner.hidden = !hasPassed(banner.dataset["after"]);
  for (const support of all(".support[data-until]")) {
    if (!hasPassed(support.dataset["until"])) continue;
    support.textContent = support.dataset["then"] ?? text("end_of_life");
    support.classList.add("ended");
  }
}
