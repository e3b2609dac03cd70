<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="pegbar" tests="6" failures="1" errors="0" time="0.009">
  <testsuite name="lib/puppet/puppet.model3.json" tests="6" failures="1" errors="0" skipped="0" time="0.009">
    <testcase classname="lib/puppet.puppet_model3_json" name="expression/happy" file="lib/puppet/puppet.model3.json" time="0.002"><failure type="changed" message="expressions/happy.exp3.json: expression value ParamEyeLOpen (Left eye open) changed its Value from 0 to 0.25, which moves 2 drawables by up to 20 px at 0.3 s">expressions/happy.exp3.json: expression value ParamEyeLOpen (Left eye open) changed its Value from 0 to 0.25, which moves 2 drawables by up to 20 px at 0.3 s
</failure></testcase>
    <testcase classname="lib/puppet.puppet_model3_json" name="extremes" file="lib/puppet/puppet.model3.json" time="0.000"/>
    <testcase classname="lib/puppet.puppet_model3_json" name="interface" file="lib/puppet/puppet.model3.json" time="0.006"/>
    <testcase classname="lib/puppet.puppet_model3_json" name="motion/idle" file="lib/puppet/puppet.model3.json" time="0.001"/>
    <testcase classname="lib/puppet.puppet_model3_json" name="textures" file="lib/puppet/puppet.model3.json" time="0.000"/>
    <testcase classname="lib/puppet.puppet_model3_json" name="values" file="lib/puppet/puppet.model3.json" time="0.000"/>
  </testsuite>
</testsuites>
