import type { Spelling } from "../../effects/effect.ts";
import { respelled } from "../spellings.ts";

/** Each resource type in the singular, with its short name if it has one. */
const TYPES = "pod|po service|svc deployment|deploy namespace|ns node|no configmap|cm secret job cronjob|cj " +
  "statefulset|sts daemonset|ds replicaset|rs replicationcontroller|rc persistentvolume|pv persistentvolumeclaim|pvc " +
  "ingress|ing serviceaccount|sa horizontalpodautoscaler|hpa poddisruptionbudget|pdb networkpolicy|netpol event|ev " +
  "storageclass|sc customresourcedefinition|crd resourcequota|quota limitrange|limits priorityclass|pc role " +
  "rolebinding clusterrole clusterrolebinding certificatesigningrequest|csr";
/** Caps the spellings of one command. */
const MOST_RESOURCES = 32;

/** All names of a type that is given as `deploy`, `Deployments` or `deployment.apps`. */
function namesOf(type: string): string[] {
  const name = type.toLowerCase().replace(/\.(?:apps|batch|policy|autoscaling|\w+\.k8s\.io)$/, "");
  const known = TYPES.split(" ").map((entry) => entry.split("|"))
    .map((names) => [...names, `${names[0].replace(/y$/, "ie").replace(/s$/, "se")}s`])
    .find((names) => names.includes(name));
  return [type, ...known ?? []];
}

/** For a subcommand that takes `TYPE[,TYPE] [NAME]` or `TYPE/NAME…`. */
export function resourceSpellings(command: Spelling): Spelling[] {
  const { subcommands } = command;
  const given = command.operands.slice(subcommands.length, MOST_RESOURCES).map(({ text }) => text);
  if (given.length === 0) return [];
  const isJoined = given[0].includes("/");
  const resources = isJoined
    ? given.map((text) => text.split("/", 2)).filter((parts) => parts.length === 2)
    : given[0].split(",", MOST_RESOURCES).map((type) => [type, ...given.slice(1, 2)]);
  return resources.flatMap(([type, name]) => {
    const names = namesOf(type);
    const forms = name === undefined ? [[names]] : [[names, [name]], [names.map((each) => `${each}/${name}`)]];
    const count = subcommands.length + (isJoined || name === undefined ? 1 : 2);
    return forms.map((form) => ({
      ...respelled(command, count, ...subcommands, ...form),
      partial: resources.length > 1,
    }));
  });
}
