// This is the entry point of the pad on an organiser's page of a table. That page supplies the key.

import { byId } from "../lib/dom.js";
import { openPad } from "./controller.js";
import { drawFixedWords } from "./fixed-words.js";

drawFixedWords();
openPad(byId("pad").dataset.key, { isEmbedded: true });
