-- A raw table, then managed and external tables partitioned by a column of it.
create table people (id int, name string, city string) row format delimited fields terminated by '\t';
load data local inpath '${hivevar:data}/people.txt' overwrite into table people;
select * from people;
create table by_city (id int, name string) partitioned by (city string) row format delimited fields terminated by '\t';
create external table by_city_out (id int, name string) partitioned by (city string) location '${hivevar:root}/outside';
set hive.exec.dynamic.partition=true;
set hive.exec.dynamic.partition.mode = nonstrict;
insert into table by_city partition (city) select id, name, city from people;
from people insert overwrite table by_city_out partition (city) select id, name, city where id < 5 distribute by city;
show partitions by_city;
select id, name from by_city order by name;
insert overwrite table by_city partition (city) select id + 100, name, city from people where id = 1;
select id, city from by_city where city in ('杭州', '成都') and id is not null order by id;
drop table by_city_out;
create external table by_city_again (id int, name string) partitioned by (city string) location '${hivevar:root}/outside';
msck repair table by_city_again;
select count(*) from by_city_again where city = '杭州';
