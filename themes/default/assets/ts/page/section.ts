/** Makes a link to the same page in another version lead to the section that the reader is at. */
export function keepSection(link: HTMLAnchorElement): HTMLAnchorElement {
  const follow = (): void => {
    link.hash = location.hash;
  };
  // A script may change the fragment without an event, so it is read again when the link is about to be used.
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, follow);
  addEventListener("hashchange", follow);
  follow();
  return link;
}
