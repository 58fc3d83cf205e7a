import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { Argument, Command } from "commander";
import { PagedeltaError } from "../model/errors.js";
import { quote } from "../snapshot/style.js";

const SKILL = new URL("../../skills/pagedelta/SKILL.md", import.meta.url);
/** Claude Code reads the first. Codex, Gemini CLI, Cursor and Copilot read the second. */
const SKILL_FOLDERS = [".claude/skills", ".agents/skills"];

interface SkillFlags {
  global?: boolean;
  force?: boolean;
  json?: boolean;
}

export function skillCommand(): Command {
  return new Command("skill")
    .description("print the Agent Skill that teaches these commands, or install it")
    .addArgument(new Argument("[action]").choices(["install"]))
    .argument("[folder]", `a folder of skills; by default ${SKILL_FOLDERS.join(" and ")}`)
    .option("--global", "install it in your home folder, and not in this project")
    .option("--force", "replace a copy that differs")
    .option("--json", "print one JSON object")
    .action((action, folder, flags) => (action ? install(folder, flags) : print(flags)));
}

function print({ json }: SkillFlags): void {
  const skill = readFileSync(SKILL, "utf8");
  console.log(json ? JSON.stringify({ skill }) : skill.trimEnd());
}

function install(folder: string | undefined, { global, force, json }: SkillFlags): void {
  const skill = readFileSync(SKILL, "utf8");
  const paths = (folder ? [folder] : SKILL_FOLDERS).map((skills) =>
    resolve(global ? homedir() : ".", skills, "pagedelta/SKILL.md"),
  );
  const other = paths.find((path) => existsSync(path) && readFileSync(path, "utf8") !== skill);
  if (other && !force)
    throw new PagedeltaError(
      "not-allowed",
      `${quote(other)} is another version, or has been edited. Add --force to replace it.`,
    );
  for (const path of paths) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, skill);
  }
  console.log(json ? JSON.stringify({ paths }) : paths.map((path) => `Installed ${path}`).join("\n"));
}
