7 9
x
         
         
         
         
         
 xoxxoo  
 ooxxxoox
gravity: on
about: Early on the grand board, and already decided.
puzzle: win in 4
