// Finds the program that a flag is passed to, as generator/internal/analyze/uses/programs.go does.
import type { Programs } from "./data";
import { nearby, type Place } from "./match";
import type { Row } from "./outline";

const command = /^(?:(?:sudo|exec|RUN) +|Exec\w+=)?(?:[\w./-]*\/)?([a-z][a-z\d-]*) /;
/** These run a program that they do not name. */
const wrappers = "export set local declare echo printf env sudo exec docker podman minikube kind k3s k3d rke2 microk8s".split(" ");
/** A flag with its value, since "--kubelet-port" and "--config=/etc/kubelet" name no program. */
const argument = /(?:^|\s|")-\S*/g;
const separator = /[^a-z\d]+/g;

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The words that say what a container runs, or "" if the row is none. */
function containerOf(row: Row): string {
  const [image, run] = [row.field("image")?.value, row.field("command")];
  return image ? [baseName(image), run?.value, run?.children[0]?.text, row.field("name")?.value].join(" ") : "";
}

/** Whether some words in a row make up a name, with or without its "kube-". */
function spells(words: string[], name: string): boolean {
  const [whole, short] = [name, name.replace(/^kube-/, "")].map((spelling) => spelling.toLowerCase().replace(separator, ""));
  const runs = words.flatMap((_, start) => [1, 2, 3, 4].map((length) => words.slice(start, start + length).join("")));
  return runs.some((run) => run === whole || (run === short && short !== "proxy"));
}

/** It is empty for the project's own name, and undefined if the text names nothing that is known. */
function namedIn({ known = [], project = [], complete }: Programs, text: string): string[] | undefined {
  const spaced = text.slice(0, 2 * nearby).replace(argument, " ").replace(/([a-z])([A-Z])/g, "$1 $2");
  const words = spaced.toLowerCase().split(separator);
  const own = project.find((name) => spells(words, name));
  const programs = known.filter((program) => spells(words, program) && (own === undefined || complete === true || program.includes(own)));
  return programs.length > 0 || own !== undefined ? programs : undefined;
}

/** None stands for any program. It is undefined for a program of another project. */
export function programsGiven(programs: Programs, place: Place, file: string): string[] | undefined {
  if (!programs.known) return [];
  let isCommand = false;
  for (let [row, text] = [place.row, place.before]; row.parent; [row, text] = [row.parent, row.parent.text]) {
    const container = containerOf(row.parent);
    const named = namedIn(programs, `${text} ${container}`);
    if (named) return named;
    // An image may be a renamed copy, so a flag that few programs have counts unless the list is complete.
    if (container) return !container.includes("{{") && (programs.complete === true || !place.word.includes("-")) ? undefined : [];
    isCommand ||= row.key === "" && !wrappers.includes(command.exec(text)?.[1] ?? "env");
  }
  return isCommand && programs.complete ? undefined : (namedIn(programs, baseName(file)) ?? []);
}
