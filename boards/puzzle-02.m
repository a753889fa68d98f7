5 7
x
  xox  
 x o   
   o   
   xo  
       
about: No gravity. Find the move that o cannot answer.
puzzle: win in 2
