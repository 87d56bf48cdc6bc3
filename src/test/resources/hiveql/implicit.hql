-- Inserts and loads with no PARTITION clause: the last columns name the partition.
create table teams (no int, name string, site int) row format delimited fields terminated by '\t';
load data local inpath '${hivevar:data}/teams.txt' into table teams;
create table by_site (id int, name string) partitioned by (site int) row format delimited fields terminated by '\t';
set hive.exec.dynamic.partition.mode=strict;
insert into table by_site select no, name, site from teams;
insert into table by_site partition (site='888') select no, name from teams;
load data local inpath '${hivevar:data}/teams.txt' into table by_site;
load data local inpath '${hivevar:data}/teams_short.txt' into table by_site;
show partitions by_site;
select site, count(*), min(id), max(name) from by_site where site is not null group by site having count(*) > 1 order by site desc;
select * from by_site where site is null order by id;
