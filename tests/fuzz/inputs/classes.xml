<?xml version="1.0" encoding="UTF-8"?>
<list_of_designs xmlns="http://designtheory.org/xml-namespace" dtrs_protocol="2.0"
 design_type="block_design" pairwise_nonisomorphic="unknown" no_designs="1">
<designs>
<block_design id="design-0" v="4" b="6">
<blocks ordered="true">
<block><z>0</z><z>1</z></block>
<block><z>0</z><z>2</z></block>
<block><z>0</z><z>3</z></block>
<block><z>1</z><z>2</z></block>
<block><z>1</z><z>3</z></block>
<block><z>2</z><z>3</z></block>
</blocks>
<point_labels>
<label>a</label>
<label>b</label>
<label>c</label>
<label>d</label>
</point_labels>
<resolutions pairwise_nonisomorphic="true" all_classes_represented="unknown">
<resolution>
<function_on_indices domain="blocks" n="6" title="resolution" ordered="true">
<map><preimage><z>0</z><z>5</z></preimage><image><z>0</z></image></map>
<map><preimage><z>1</z><z>4</z></preimage><image><z>1</z></image></map>
<map><preimage><z>2</z><z>3</z></preimage><image><z>2</z></image></map>
</function_on_indices>
</resolution>
</resolutions>
</block_design>
</designs>
</list_of_designs>
