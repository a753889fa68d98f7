3 4
T
   *
G   
GTC 
gravity: on
connect: 3
players: ACGT
about: Four players, ünï: code.
moves: 3,3 2,1
