import type { Suite } from "../../../core/suite.js";
import { VERSION_1 } from "./version-1.js";

export const SUITES: readonly Suite[] = [...VERSION_1];
