// The script of the page for the built-in games.
import "./zod-setup.js";
import { start } from "./start.js";

start();
