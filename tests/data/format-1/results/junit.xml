<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="pegbar" tests="5" failures="1" errors="0">
  <testsuite name="lib/puppet/puppet.model3.json" tests="5" failures="1" errors="0" skipped="0">
    <testcase classname="lib/puppet/puppet.model3.json" name="expression/happy"><failure type="changed" message="expression-value ParamEyeLOpen changed in happy.exp3.json: ParamEyeLOpen (Left eye open) departs at 0.0333 s, by up to 0.25">expression-value ParamEyeLOpen changed in happy.exp3.json: ParamEyeLOpen (Left eye open) departs at 0.0333 s, by up to 0.25
</failure></testcase>
    <testcase classname="lib/puppet/puppet.model3.json" name="extremes"/>
    <testcase classname="lib/puppet/puppet.model3.json" name="interface"/>
    <testcase classname="lib/puppet/puppet.model3.json" name="motion/idle"/>
    <testcase classname="lib/puppet/puppet.model3.json" name="textures"/>
  </testsuite>
</testsuites>
