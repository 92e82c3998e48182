# shellcheck shell=bash
# botocore's protocol cases ship only in its source package. Keep the version in step with aws.sh.
python3 -m venv venv
venv/bin/pip download --quiet --no-deps --no-binary botocore botocore==1.45.8
tar -xzf botocore-1.45.8.tar.gz --strip-components=3 botocore-1.45.8/tests/unit/protocols
rm -r venv botocore-1.45.8.tar.gz
