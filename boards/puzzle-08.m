8 8
x
x  *x   
 x xo * 
 *xo o  
 o o*   
   x   *
  * x   
  oo *  
*       
about: Between the islands, few lines are left. Use them.
puzzle: win in 3
