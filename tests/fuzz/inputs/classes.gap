return [
  rec( isBlockDesign := true, v := 4, blocks := [
    [ 1, 2 ],
    [ 1, 3 ],
    [ 1, 4 ],
    [ 2, 3 ],
    [ 2, 4 ],
    [ 3, 4 ] ],
    pointNames := [ "a", "b", "c", "d" ],
    resolutions := rec( pairwiseNonisomorphic := true, allClassesRepresented := "unknown",
      list := [ rec( partition := [
        rec( isBlockDesign := true, v := 4, blocks := [
          [ 1, 2 ],
          [ 3, 4 ] ] ),
        rec( isBlockDesign := true, v := 4, blocks := [
          [ 1, 3 ],
          [ 2, 4 ] ] ),
        rec( isBlockDesign := true, v := 4, blocks := [
          [ 1, 4 ],
          [ 2, 3 ] ] ) ] ) ] ) )
];
