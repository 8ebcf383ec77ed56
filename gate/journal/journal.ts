import { isInside, projectFolders } from "../../lexer/mod.ts";
import type { SnapshotSettings } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { ObjectStore } from "./objects.ts";
import { emptySnapshot, journalFolder, Records, type Snapshot } from "./records.ts";

const DEFAULT_SETTINGS: Required<SnapshotSettings> = {
  enabled: true,
  fileMegabytes: 100,
  storeMegabytes: 2048,
  days: 14,
};

/** Before a call, the client waits 10 seconds for the whole gate. */
export const SNAPSHOT_MILLISECONDS = 4000;

export interface UpdateOptions {
  /** In milliseconds since the epoch. What is not saved by then waits for the next snapshot. */
  deadline: number;
  /** The paths that the next call is known to change, and the folder that it runs in. They are saved first. */
  touched?: string[];
  cwd?: string;
  turn?: string;
}

/** The unsaved work of one project, and what each call did to it. */
export class Journal {
  readonly records: Records;
  readonly store: ObjectStore;
  /** The real paths of the project's folders. */
  readonly roots: string[];

  constructor(readonly workspace: Workspace, settings: SnapshotSettings = {}) {
    this.records = Records.of(workspace);
    this.store = new ObjectStore(journalFolder(workspace), { ...DEFAULT_SETTINGS, ...settings });
    this.roots = projectFolders(workspace).map((folder) => realFolder(folder, workspace));
  }

  /** Takes a snapshot, and closes the calls that have ended. The caller holds the lock. */
  async update(options: UpdateOptions): Promise<Snapshot> {
    // A call that changes only known files takes no snapshot, and so loads none of this.
    const { takeSnapshot } = await import("./snapshot.ts");
    try {
      return await takeSnapshot(this, this.records.snapshot(), options);
    } catch (error) {
      // The last snapshot is damaged. All that is lost with it is who owns what.
      if (error instanceof TypeError) return takeSnapshot(this, emptySnapshot(), options);
      throw error;
    }
  }

  /** The worktrees that have been deleted. They are no longer among the project's folders, but their work is lost. */
  vanishedSince({ listed }: Snapshot): string[] {
    return Object.keys(listed).filter((root) => listed[root].isWorktree && !this.roots.includes(root));
  }

  /** Whether a folder is too wide to be listed: a session in the home folder would have all of it copied. */
  holdsHome(root: string): boolean {
    return isInside(realFolder(this.workspace.home, this.workspace), root);
  }
}
