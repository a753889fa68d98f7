9 9
x
         
     ooo 
         
oxxx     
    x    
    x    
       x 
         
 ooo   x 
connect: 5
about: Five in a row. o is about to win, so every move must be a threat.
puzzle: win in 3
