// The script of the page for the built-in games.
import { start } from "./start.js";

start();
