export { endingText } from "../../../src/games/empire/events/words.js";
