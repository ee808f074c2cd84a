"""Finds the questions in Parquet files of `id` and `text`, on Spark.

spark-submit job.py INPUT OUTPUT
"""

import sys
from collections.abc import Iterable, Iterator

import askmark
import pyarrow
import pyarrow.compute
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StructField, StructType


def asking(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
    for batch in batches:
        # Spark already runs a task on each core.
        questions = askmark.parse_batch(batch["text"], threads=1).field("questions")
        rows = pyarrow.record_batch({"id": batch["id"], "questions": questions})
        yield rows.filter(pyarrow.compute.greater(questions.value_lengths(), 0))


def find_questions(messages: DataFrame) -> DataFrame:
    questions = StructField("questions", from_arrow_type(askmark.parse_batch([]).field("questions").type))
    return messages.select("id", "text").mapInArrow(asking, StructType([messages.schema["id"], questions]))


if __name__ == "__main__":
    source, target = sys.argv[1:]
    find_questions(SparkSession.builder.getOrCreate().read.parquet(source)).write.parquet(target)
