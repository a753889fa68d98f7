5 7
x
    o x
  ooxx 
    o  
     x 
       
about: No gravity, and o has plans too: there is no time for a quiet move.
puzzle: win in 2
