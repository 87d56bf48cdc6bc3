<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides YARN's defaults, as the launcher does: each local job would parse them ten times.
     Tests reach YARN only through hadoop jar, in a process that does not see this file. -->
<configuration/>
