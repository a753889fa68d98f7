4 6
o
x  *  
 xo   
  x  *
o     
