// Preloaded into the peer, which would otherwise download more tools while it is being timed.
"use strict";

function refuse() {
  throw new Error("the benchmark runs offline");
}

require("node:https").get = refuse;
require("node:https").request = refuse;
require("node:tls").connect = refuse;
require("node:module").syncBuiltinESMExports();
