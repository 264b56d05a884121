//go:build unix

package main

func Example() {
	main()
	// Output:
	// blocked        echo hi > greeting.txt (by the capability gate)
	// declared       phase development
	// allowed        echo hi > greeting.txt
	// blocked        git push origin greeting (by the lane gate)
	// approved       by a person, once
	// allowed        git push origin greeting
	// sent back      The check `grep hello greeting.txt` failed with exit code 1.
	// allowed        echo hello > greeting.txt
	// verified       grep hello greeting.txt, exit code 0
	// compacted      session first
	// handed off     to successor s-f78f24d132174f73
	// retried        to successor s-f78f24d132174f73
	// resumed        session second has greeting.txt verified, and will translate the greeting
	// one successor  session third is refused: the successor is already claimed: s-f78f24d132174f73 was resumed by second
}
