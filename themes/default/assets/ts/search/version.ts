// Keeps a search to the version of the manual that is being read. The notes belong to all versions.
import { root } from "../lib/site";
import { passing, type Places } from "./filter";
import type { Store } from "./store";

/** The hand-written pages of the version being read, each with the position of its place there. None without versions. */
export function pagesBeingRead(store: Store): Promise<Places> {
  const { manuals } = store.manifest;
  const prefix = manuals?.find((manual) => location.href.startsWith(root + encodeURI(manual))) ?? "/";
  return passing(store, manuals ? [{ facet: "manual", values: [prefix] }] : []);
}
