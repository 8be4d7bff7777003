// All the tests in Chromium as one process, so that they share a browser. Each file also runs alone.

import "./page.test.js";
import "./examples.test.js";
import "./pointer.test.js";
import "./session.test.js";
import "./real-time.test.js";
import "./beliefs.test.js";
import "./town.test.js";
import "./harbour.test.js";
import "./authoring.test.js";
import "./tokens.test.js";
