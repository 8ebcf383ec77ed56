import type { Programs } from "../program.ts";

export const programs: Programs = {
  // The signal and the process ids both look like flags.
  kill: { optionsEndAt: 0 },
  crontab: { options: "-u= -r -l -e -i" },
};
