// The home page links back to this phone's unfinished friendly.
import { unfinishedFriendly } from "../play/resume.js";

const link = document.getElementById("friendly-in-play");
const href = unfinishedFriendly();
if (link && href) Object.assign(link, { href, hidden: false });
