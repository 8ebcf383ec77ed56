/** Text that a shell would refuse to run. */
export class ShellSyntaxError extends Error {
  constructor(message: string, readonly offset: number) {
    super(message);
  }
}
