3 3
x
   
   
   
connect: 3
about: Three in a row, on a board small enough to search to the end.
