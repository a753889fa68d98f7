8 8
x
   *    
      * 
 *      
    *   
       *
  *     
     *  
*       
about: No gravity, and islands that break most lines: find the open water.
