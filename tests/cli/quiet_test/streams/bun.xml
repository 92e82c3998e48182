<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bun test" tests="3" assertions="1" failures="1" skipped="1" time="0.216260236">
  <testsuite name="cart.test.ts" file="cart.test.ts" tests="3" assertions="1" failures="1" skipped="1" time="0.065374406" timestamp="2026-12-27T12:55:53.715Z">
    <testsuite name="cart (big)" file="cart.test.ts" line="2" tests="3" assertions="1" failures="1" skipped="1" time="0.01" timestamp="2026-12-27T12:55:53.715Z">
      <testcase name="sums" classname="cart (big)" time="0.010867" file="cart.test.ts" line="3" assertions="1">
        <failure type="AssertionError" message="expect(received).toBe(expected)&#10;&#10;Expected: 7001&#10;Received: 7007&#10;">AssertionError: expect(received).toBe(expected)&#10;&#10;Expected: 7001&#10;Received: 7007&#10;&#10;</failure>
      </testcase>
      <testcase name="fine" classname="cart (big)" time="0.000119" file="cart.test.ts" line="4" assertions="0" />
      <testcase name="later" classname="cart (big)" time="0" file="cart.test.ts" line="5" assertions="0">
        <skipped />
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
