import { cargo } from "./formats/cargo.ts";
import { composer } from "./formats/composer.ts";
import { gemfile } from "./formats/gemfile.ts";
import { goMod } from "./formats/go-mod.ts";
import { npm } from "./formats/npm.ts";
import { pnpm } from "./formats/pnpm.ts";
import { poetry } from "./formats/poetry.ts";
import { pubspec } from "./formats/pubspec.ts";
import { uv } from "./formats/uv.ts";
import { yarn } from "./formats/yarn.ts";
import type { LockfileFormat } from "./lockfile.ts";

export const FORMATS: LockfileFormat[] = [npm, pnpm, yarn, pubspec, cargo, goMod, uv, poetry, gemfile, composer];
