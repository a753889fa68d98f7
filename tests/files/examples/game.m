6 7
x
       
       
       
       
   o   
  oxx  
gravity: on
moves: 6,4 5,4 6,5 6,3
