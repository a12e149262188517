IncidenceStructure(points=3, blocks=[[0,1],[0,2],[1..2]])
[[(0,0),(0,1)],[(0,0),(1,1)]]
{"Card 1":["a\u00e9","b"],"Card 2":["b","c"]}
