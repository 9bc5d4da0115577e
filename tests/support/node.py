"""Running the site's own scripts in Node, on data from a Python test."""

import json
import subprocess

from tests.support.servers import ROOT, program


def call_in_node(module, function, argument):
    """Return the result of `function`, which is JavaScript source. It is given the module's exports and `argument`."""
    script = f"""
    import {{ text }} from "node:stream/consumers";
    import * as module from {json.dumps((ROOT / "league/static/league" / module).as_uri())};
    console.log(JSON.stringify(({function})(module, JSON.parse(await text(process.stdin)))));
    """
    command = [program("node"), "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(argument), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
