return [
  rec( isBlockDesign := true, v := 7, blocks := [
    [ 1, 2, 7 ],
    [ 1, 3, 5 ],
    [ 1, 4, 6 ],
    [ 2, 3, 6 ],
    [ 2, 4, 5 ],
    [ 3, 4, 7 ],
    [ 5, 6, 7 ] ] )
];
