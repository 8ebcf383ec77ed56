// The verbs by which a subcommand, a tool's name, a URL or a mutation says that it destroys something.

/** These destroy whatever they name, unless that is cheap. */
export const STRONG_VERBS: string = "delete del destroy purge drop wipe erase terminate truncate nuke expunge " +
  "obliterate teardown decommission deprovision deregister undefine unpublish forget rm rmr bulkdelete flushall flushdb";

/** These have everyday meanings too, and destroy only a thing that is known to last. */
export const WEAK_VERBS: string =
  "remove clear reset unset prune flush empty revoke uninstall unregister undeploy expire";
