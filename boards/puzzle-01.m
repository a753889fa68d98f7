6 7
x
       
       
       
  oo   
  xx o 
xxoxoox
gravity: on
about: On the classic board, one move leaves o with too much to block.
puzzle: win in 2
