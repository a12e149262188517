<?xml version="1.0" encoding="UTF-8"?>
<list_of_designs xmlns="http://designtheory.org/xml-namespace" dtrs_protocol="2.0"
 design_type="block_design" pairwise_nonisomorphic="unknown" no_designs="1">
<designs>
<block_design id="design-0" v="7" b="7">
<blocks ordered="true">
<block><z>0</z><z>1</z><z>6</z></block>
<block><z>0</z><z>2</z><z>4</z></block>
<block><z>0</z><z>3</z><z>5</z></block>
<block><z>1</z><z>2</z><z>5</z></block>
<block><z>1</z><z>3</z><z>4</z></block>
<block><z>2</z><z>3</z><z>6</z></block>
<block><z>4</z><z>5</z><z>6</z></block>
</blocks>
</block_design>
</designs>
</list_of_designs>
