<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="2" skipped="0" failures="1" errors="0" uuid="a3a3a775-ee82-40b6-9b46-38fa5dda05b1" timestamp="2026-12-25T18:10:36.266+00:00" time="0.057">
    <testsuite name="shop" tests="2" skipped="0" errors="0" failures="1">
        <testcase name="sums" classname="shop" timestamp="2026-12-25T18:10:36.268+00:00" time="0.044">
            <failure message="thread &apos;sums&apos; (28824) panicked at src/lib.rs:3:21" type="test failure with exit code 101">thread &apos;sums&apos; (28824) panicked at src/lib.rs:3:21:
assertion `left == right` failed
  left: 7007
 right: 7001
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test sums ... FAILED

failures:

failures:
    sums

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;sums&apos; (28824) panicked at src/lib.rs:3:21:
assertion `left == right` failed
  left: 7007
 right: 7001
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="fine" classname="shop" timestamp="2026-12-25T18:10:36.268+00:00" time="0.055"/>
    </testsuite>
</testsuites>
