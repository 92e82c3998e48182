"""Runs the AWS CLI on each argument list in the JSON on stdin, and prints [exit code, stdout] for each.

Every call is the CLI's own main, in a fork of one process that has already imported it and read
the models, which is most of what a call costs.
"""

import gc
import json
import os
import sys
import tempfile

from awscli.clidriver import create_clidriver

calls = json.load(sys.stdin)
driver = create_clidriver()
for service in {"s3" if call[0] == "s3api" else call[0] for call in calls}:
    driver.session.create_client(service)
# Or each child's collector would touch, and so copy, all that memory.
gc.freeze()

results = []
for call in calls:
    with tempfile.TemporaryFile("w+") as output:
        child = os.fork()
        if child == 0:
            os.dup2(output.fileno(), 1)
            code = driver.main(call)
            sys.stdout.flush()
            os._exit(code)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        output.seek(0)
        results.append([code, output.read()])
json.dump(results, sys.stdout)
