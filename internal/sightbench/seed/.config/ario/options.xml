<?xml version="1.0"?>
<ario-options>
  <option key="first_time_flag">1</option>
</ario-options>
