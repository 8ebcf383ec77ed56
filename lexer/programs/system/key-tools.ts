import type { Program, Programs } from "../program.ts";
import { inputOf, outputTo, printVariable, transformed } from "../shared/streams.ts";
import { service } from "../unlisted.ts";

/** An `openssl` command whose output gives its input away, unless that is only the public part. */
const converter: Program = {
  does(call) {
    const input = inputOf(call, call.values("-in"));
    const isHidden = call.has("-pubout", "-pubin") || (call.has("-noout") && !call.has("-text"));
    outputTo(call, call.value("-out"), transformed(isHidden ? { text: "" } : input));
  },
};

export const programs: Programs = {
  openssl: {
    options: "-in= -out=",
    openOptions: true,
    singleDash: true,
    subcommands: { base64: converter, rsa: converter, ec: converter, pkey: converter },
    does: (call) => call.values("-out").concat(call.values("-keyout")).forEach((file) => call.write(file)),
  },
  security: service({
    subcommands: {
      "find-generic-password|find-internet-password": {
        options: "-w|-g -a= -s= -l=",
        does: (call) => void (call.has("-w") && printVariable(call, "KEYCHAIN_PASSWORD")),
      },
    },
  }),
};
