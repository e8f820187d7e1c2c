import { all } from "../lib/dom";

/** The date is a day or a month, which has passed after its last day. */
export function hasPassed(date = ""): boolean {
  return new Date().toISOString().slice(0, date.length) > date;
}

/** A build has no clock, so the reader's browser decides whether an end of life has come since. */
export function markEndedSupport(): void {
  for (const banner of all(".banner[data-after]")) banner.hidden = !hasPassed(banner.dataset["after"]);
  for (const support of all(".support[data-until]")) {
    if (!hasPassed(support.dataset["until"])) continue;
    support.textContent = support.dataset["then"] ?? "";
    support.classList.add("ended");
  }
}
