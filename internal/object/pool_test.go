package object

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNothingOfOneObjectShowsInTheNext(t *testing.T) {
	d := Decoder{Pool: &Pool{}}
	for _, text := range []string{
		`{"a":{"b":[{"c":1}]},"wide":{"1":1,"2":2,"3":3,"4":4,"5":5,"6":6,"7":7,"8":8,"9":9}}`,
		`{"x":{},"y":{"z":{}},"w":[{}]}`,
		`{"abcdefgh-1-abcdefgh":"abcdefgh-2-abcdefgh","abcdefgh-2-abcdefgh":"abcdefgh-1-abcdefgh"}`,
	} {
		d.Pool.Reset()
		want, _ := Decode([]byte(text))
		got, err := d.Decode([]byte(text))
		changed := d.Pool.Copy(got)
		if diff := cmp.Diff(want, changed); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
		Ensure(changed, "y", "z")["new"] = true
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("after a change to its copy:\n%s", diff)
		}
	}
}
