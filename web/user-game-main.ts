// The script of the page for a user's game. It is larger, since it holds all that such a game may import.
import "./zod-setup.js";
import { start } from "./start.js";
import { addUserGame } from "./user-game.js";

start(addUserGame());
