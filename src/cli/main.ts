#!/usr/bin/env node
// The `treemoot` command. program.ts declares each command, and a file of the command's name runs it.
// A *choice* is a row of the table in models.ts, from which flags build a learner. An *assessment* is
// a model's predictions for rows that it never saw. What a command has to say is a list of *passages*,
// which a terminal and an HTML report can both show.
import { run } from "./program.ts";
import { Terminal } from "./terminal.ts";

// Unheard, the signal for a file size limit would end the process before it could say why.
process.on("SIGXFSZ", () => undefined);
process.exitCode = await run(process.argv.slice(2), new Terminal(process.stdout, process.stderr));
