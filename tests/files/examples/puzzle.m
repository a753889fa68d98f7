3 5
x
     
 xx  
oo   
about: Make two threats.
puzzle: win in 2
